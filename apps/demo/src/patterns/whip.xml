<bulletml type="vertical">
  <action label="top">
    <actionRef label="lash"><param>-30</param></actionRef>
    <actionRef label="lash"><param>30</param></actionRef>
  </action>
  <action label="lash">
    <fire><direction>$1</direction><speed>1.5</speed><bullet/></fire>
    <repeat>
      <times>12 + $rank * 24</times>
      <action>
        <fire>
          <direction type="sequence">-$1 / (6 + $rank * 12)</direction>
          <speed type="sequence">0.12</speed>
          <bullet/>
        </fire>
        <wait>1</wait>
      </action>
    </repeat>
    <wait>18</wait>
  </action>
</bulletml>
